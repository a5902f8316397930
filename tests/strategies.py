"""Hypothesis strategies that tests of several areas share."""

from hypothesis import strategies as st

KEYS = st.sampled_from(["a", "b", "$x", "", "é"])
SCALARS = (
    st.sampled_from([None, True, False, 0, 1, -1, 5, 6, 0.5, "", "a", "no", "1e3", "010", "😀\n"])
    | st.text(max_size=5)
    | st.floats(-1e15, 1e15)
)
JSON = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)
