"""Which takes are whose, and each sign's distance from those to its takes."""

from collections.abc import Sequence

import numpy as np

NEAREST_SHARE = 0.75


class Grouping:
    def __init__(self, counts: Sequence[int]) -> None:
        """Of each sign's takes, which follow one another."""
        self.counts = np.array(counts)
        self.firsts, self.sign_of = self.counts.cumsum() - counts, np.arange(len(counts)).repeat(counts)
        places = np.arange(max(*counts, 2))
        self._padded = np.where(places < self.counts[:, None], self.firsts[:, None] + places, -1)

    def takes_of(self, signs: np.ndarray | int) -> np.ndarray:
        return np.flatnonzero(np.isin(self.sign_of, signs))

    def means(self, by_take: np.ndarray) -> np.ndarray:
        return (np.add.reduceat(by_take, self.firsts).T / self.counts).T

    def nearest(self, distances: np.ndarray, share: float = NEAREST_SHARE) -> np.ndarray:
        """From distances (..., takes). It is from a sign's two nearest takes, so that one odd take cannot decide, and
        `share` is the nearer one's."""
        by_take = np.append(distances.reshape(-1, len(self.sign_of)).min(axis=0), np.nan)
        first, second = np.sort(by_take[self._padded])[:, :2].T
        return share * first + (1 - share) * np.fmax(first, second)
