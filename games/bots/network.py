"""A small neural network: layers of weights with a rectifier between them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Network:
    def __init__(self, layers: Sequence[Array]) -> None:
        # The last row of each layer is its bias.
        self.layers = [layer.astype(np.float32) for layer in layers]

    def activations(self, inputs: Array) -> list[Array]:
        """The inputs, then what comes out of each layer."""
        outputs = [inputs]
        for layer in self.layers:
            output = outputs[-1] @ layer[:-1]
            output += layer[-1]
            if layer is not self.layers[-1]:
                np.maximum(output, 0, out=output)
            outputs.append(output)
        return outputs

    def __call__(self, inputs: Array) -> Array:
        return self.activations(inputs)[-1]
