"""Two small sets of real measurements."""

from svmviz.model.scene import Points


def _points(positive: str, negative: str) -> Points:
    classes = (positive, 1), (negative, -1)
    return Points(
        [[*map(float, pair.split(",")), y] for pairs, y in classes for pair in pairs.split()]
    )


# Petal length and width in cm, measured by Edgar Anderson. From R. A. Fisher, "The use of multiple
# measurements in taxonomic problems", Annals of Eugenics 7 (1936). These two species overlap.
_VIRGINICA = """
6.0,2.5 5.1,1.9 5.9,2.1 5.6,1.8 5.8,2.2 6.6,2.1 4.5,1.7 6.3,1.8 5.8,1.8 6.1,2.5 5.1,2.0 5.3,1.9
5.5,2.1 5.0,2.0 5.1,2.4 5.3,2.3 5.5,1.8 6.7,2.2 6.9,2.3 5.0,1.5 5.7,2.3 4.9,2.0 6.7,2.0 4.9,1.8
5.7,2.1 6.0,1.8 4.8,1.8 4.9,1.8 5.6,2.1 5.8,1.6 6.1,1.9 6.4,2.0 5.6,2.2 5.1,1.5 5.6,1.4 6.1,2.3
5.6,2.4 5.5,1.8 4.8,1.8 5.4,2.1 5.6,2.4 5.1,2.3 5.1,1.9 5.9,2.3 5.7,2.5 5.2,2.3 5.0,1.9 5.2,2.0
5.4,2.3 5.1,1.8
"""
_VERSICOLOR = """
4.7,1.4 4.5,1.5 4.9,1.5 4.0,1.3 4.6,1.5 4.5,1.3 4.7,1.6 3.3,1.0 4.6,1.3 3.9,1.4 3.5,1.0 4.2,1.5
4.0,1.0 4.7,1.4 3.6,1.3 4.4,1.4 4.5,1.5 4.1,1.0 4.5,1.5 3.9,1.1 4.8,1.8 4.0,1.3 4.9,1.5 4.7,1.2
4.3,1.3 4.4,1.4 4.8,1.4 5.0,1.7 4.5,1.5 3.5,1.0 3.8,1.1 3.7,1.0 3.9,1.2 5.1,1.6 4.5,1.5 4.5,1.6
4.7,1.5 4.4,1.3 4.1,1.3 4.0,1.3 4.4,1.2 4.6,1.4 4.0,1.2 3.3,1.0 4.2,1.3 4.2,1.2 4.2,1.3 4.3,1.3
3.0,1.1 4.1,1.3
"""
IRIS = _points(_VIRGINICA, _VERSICOLOR)

# Density and sugar content. Watermelon set 3.0α of Zhou Zhihua, Machine Learning (2016).
_GOOD = """
0.697,0.46 0.774,0.376 0.634,0.264 0.608,0.318 0.556,0.215 0.403,0.237 0.481,0.149 0.437,0.211
"""
_BAD = """
0.666,0.091 0.243,0.0267 0.245,0.057 0.343,0.099 0.639,0.161 0.657,0.198 0.36,0.37 0.593,0.042
0.719,0.103
"""
WATERMELON = _points(_GOOD, _BAD)
