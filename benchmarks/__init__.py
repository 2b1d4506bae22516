"""dicebook against its fastest peers. Run it with ``python -m benchmarks``."""
