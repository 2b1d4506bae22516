"""A type for binomial and fairness."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
