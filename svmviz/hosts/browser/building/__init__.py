"""`svmviz site`. Start at `site.py`."""
