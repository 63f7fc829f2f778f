import gc

# Loading Django makes many objects and little garbage: by default, the collector takes a fifth of each start.
gc.set_threshold(50_000)
