"""The solver as scikit-learn estimators. Nothing else in svmviz imports scikit-learn."""

from svmviz.estimators.svc import SVC
from svmviz.estimators.svr import SVR

__all__ = ["SVC", "SVR"]
