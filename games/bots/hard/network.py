"""A small neural network, and the step that teaches it."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from games.bots.arrays import Floats

_MOMENTUM = 0.8


class Network:
    """Dense layers with a ReLU between them. A layer's last column is its bias; a sample is a column."""

    def __init__(self, layers: list[Floats]) -> None:
        self.layers = layers

    @classmethod
    def untrained(cls, widths: list[int], rng: np.random.Generator) -> Network:
        layers = [
            rng.normal(0, inputs**-0.5, (outputs, inputs + 1)).astype(np.float32)
            for inputs, outputs in pairwise(widths)
        ]
        return cls(layers)

    def widened(self, widths: list[int], rng: np.random.Generator) -> Network:
        """A wider copy with the same outputs: the new inputs and units have no outgoing weight yet."""
        wider = Network.untrained(widths, rng)
        for new, old in zip(wider.layers, self.layers, strict=True):
            new[: len(old)] = 0
            new[: len(old), : old.shape[1] - 1], new[: len(old), -1] = old[:, :-1], old[:, -1]
        return wider

    def run(self, inputs: Floats) -> list[Floats]:
        """Each layer's input, then the output. Inputs added since the network was trained are ignored."""
        trace = [inputs[: self.layers[0].shape[1] - 1]]
        for layer in self.layers:
            signal = layer[:, :-1] @ trace[-1]
            signal += layer[:, -1:]
            if layer is not self.layers[-1]:
                np.maximum(signal, 0, out=signal)
            trace.append(signal)
        return trace


class Learner:
    """Gradient ascent with orthogonalised momentum (the Muon method)."""

    def __init__(self, network: Network) -> None:
        self.layers = network.layers
        self.gradients = [np.zeros_like(layer) for layer in self.layers]

    def note(self, trace: list[Floats], slope: Floats) -> Floats:
        """Add up the gradient of one run, given the slope at its output. Returns the first layer's slope."""
        for depth in reversed(range(len(self.layers))):
            self.gradients[depth][:, :-1] += slope @ trace[depth].T
            self.gradients[depth][:, -1] += slope.sum(axis=1)
            if depth:
                slope = np.dot(self.layers[depth][:, :-1].T, slope)
                slope *= trace[depth] > 0
        return slope

    def step(self, rate: float) -> None:
        for layer, gradient in zip(self.layers, self.gradients, strict=True):
            layer *= 1 - rate * 0.02
            layer += rate * _orthogonalised(gradient)
            gradient *= _MOMENTUM


def _orthogonalised(matrix: Floats) -> Floats:
    """The matrix with all its singular values brought near 1, by Newton-Schulz iteration."""
    matrix = matrix / (np.linalg.norm(matrix) + np.float32(1e-9))
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
