"""The mathematics: kernels, the dual problem and SMO. Start reading at `loop.py`."""
