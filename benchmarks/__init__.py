"""Speed, measured beside the peers. Run each as `python -m benchmarks.NAME CORPORA`; see docs/speed.md."""
