"""The static site: `tab.py` and `static/` run in the browser, and `building/` writes the site."""
