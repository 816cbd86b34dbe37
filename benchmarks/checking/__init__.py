"""How well a student's slip is found and named: `python -m benchmarks.checking`."""
