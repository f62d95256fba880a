import pytest

from stats import mean, median


@pytest.mark.parametrize("values, expected", [([1, 2, 3], 2), ([0.1, 0.2], 0.15)])
def test_mean(values, expected):
    assert mean(values) == pytest.approx(expected)


def test_mean_of_nothing():
    with pytest.raises(ValueError):
        mean([])


def test_mean_of_large_numbers():
    assert mean([4000001, 4000002]) == 4000001.5


def test_median_of_odd_count():
    assert median([9, 1, 5]) == 5


def test_median_of_even_count():
    assert median([4, 1, 3, 2]) == 2.5
