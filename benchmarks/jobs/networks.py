from functools import partial

from sklearn import neural_network

from byhand.engine import MLPClassifier, MLPRegressor

from ..job import Job

# The two draw different starts, so both are held to the same number of epochs.
_EPOCHS = {"max_iter": 50, "n_iter_no_change": 50, "random_state": 0}
_SMALL = {"hidden_layer_sizes": (8, 8), "activation": "tanh", "solver": "sgd", "batch_size": 32}


def _job(name, kind, ours, output, **parameters):
    peer = getattr(neural_network, ours.__name__)
    return Job(name, kind, partial(ours, **_EPOCHS, **parameters), partial(peer, **_EPOCHS, **parameters), output)


JOBS = [
    _job("MLPClassifier", "classes", MLPClassifier, "predict_proba"),
    _job("MLPClassifier, 8 + 8 tanh, momentum", "classes", MLPClassifier, "predict_proba", **_SMALL),
    _job("MLPRegressor", "number", MLPRegressor, "predict"),
]
