from numpy import append, ndarray, zeros


def perceptron(X: ndarray, T: ndarray) -> ndarray:
    w, b, done = zeros(X.shape[1]), 0, False
    while not done:
        done = True
        for p, t in zip(X, T, strict=True):
            if t * (w @ p + b) <= 0:  # mistake
                w, b = w + t * p, b + t
                done = False
    return append(w, b)
