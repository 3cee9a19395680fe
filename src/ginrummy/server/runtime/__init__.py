"""The Python that runs in a browser: Pyodide and its NumPy, fetched and packed for serving."""
