"""The back end for a browser, under Pyodide. `page/` is its JavaScript, which Python sees as `tilewright_page`."""
