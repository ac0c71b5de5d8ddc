"""The same scenes on the engines that people would pick instead, each written as its own docs advise for speed."""
