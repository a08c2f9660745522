"""K-means that chooses how many clusters there are, and says whether they are real."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances, pairwise_distances_argmin, silhouette_score
from threadpoolctl import threadpool_limits

from planner.common.arrays import Floats

FEWEST_POINTS = 30
_FITTED_ON = 5_000
_JUDGED_ON = 1_200
_SMALLEST_SHARE, _SMALLEST_SIZE = 0.02, 5
_LEAST_SPREAD = 0.1
_REAL_FROM, _DISTINCT_FROM = 0.03, 0.15
"""How far the silhouette must exceed that of one shapeless cloud."""
_NEARLY_AS_GOOD = 0.85


@dataclass(frozen=True)
class Clusters:
    centres: Floats
    distinct: bool
    """Whether there is space between them. Otherwise they are cuts through a smooth range."""

    def nearest(self, points: Floats) -> NDArray[np.intp]:
        with threadpool_limits(limits=1):
            return np.asarray(pairwise_distances_argmin(points, self.centres))


def sample(rows: int) -> NDArray[np.intp]:
    """The rows to fit on: always the same, in a random order."""
    return np.random.default_rng(0).permutation(rows)[:_FITTED_ON]


def find_clusters(points: Floats, most: int) -> Clusters | None:
    """`points` are a `sample`, in units where 1 is a clear difference. None if they are one cloud.

    Judged by the silhouette (Rousseeuw 1987), against a normal cloud of the same shape.
    """
    if len(points) < FEWEST_POINTS or points.std(axis=0).max(initial=0) < _LEAST_SPREAD:
        return None
    with threadpool_limits(limits=1):
        fits = _fits(points, range(2, most + 1))
        if not fits:
            return None
        best = max(fits, key=lambda count: fits[count][0])
        cloud = np.random.default_rng(0).multivariate_normal(
            points.mean(axis=0), np.atleast_2d(np.cov(points.T)), _JUDGED_ON, check_valid="ignore"
        )
        by_chance = max((fit[0] for fit in _fits(cloud, range(2, best + 1)).values()), default=0)
    lead = fits[best][0] - by_chance
    if lead < _REAL_FROM:
        return None
    if fits[best][0] < 0.5:
        # In a smooth range the silhouette favours two halves, which tell a shop little.
        best = max(count for count in fits if fits[count][0] >= _NEARLY_AS_GOOD * fits[best][0])
    return Clusters(fits[best][1], lead >= _DISTINCT_FROM and fits[best][0] >= 0.5)


def _fits(points: Floats, counts: range) -> dict[int, tuple[float, Floats]]:
    """The silhouette and centres for each count that leaves no cluster tiny."""
    distances = pairwise_distances(points[:_JUDGED_ON])
    different = len(np.unique(points.round(6), axis=0))
    fits = {}
    for count in range(counts.start, min(counts.stop, different + 1)):
        means = KMeans(count, n_init=4, random_state=0).fit(points)
        sizes = np.bincount(means.labels_, minlength=count)
        if sizes.min() >= max(_SMALLEST_SIZE, _SMALLEST_SHARE * len(points)):
            width = silhouette_score(distances, means.labels_[:_JUDGED_ON], metric="precomputed")
            fits[count] = (float(width), means.cluster_centers_)
    return fits
