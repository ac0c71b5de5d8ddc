"""Reading and writing files, with a clear message for every fault."""
