"""The terms that the stage explains wherever a sentence uses them."""

GLOSSARY = {
    "support vector": "A point that holds the SVM's boundary in place: its multiplier α is above zero.",
    "margin": "The distance from the boundary to the nearest point, which for an SVM is 1/‖w‖.",
    "soft margin": "An SVM that lets points fall short of the margin, and charges C for each unit of that.",
    "slack": "ξ, by how much a point's t·f falls short of 1. Above 1, the point is on the wrong side.",
    "score": "f = w·p + b, for a point p. It is called blue where f ≥ 0, and orange elsewhere.",
    "weight": "One of the numbers that a classifier learns. Each multiplies one coordinate of the point.",
    "bias": "b, the constant in the score. It slides the boundary without turning it.",
    "update": "One correction by the perceptron: it adds t·p to w, and t to b.",
    "epoch": "One pass through all the training points.",
    "lift": "Extra coordinates, worked out from x and y, that let a flat boundary look curved.",
    "bowl": "The paraboloid z = x² + y², onto which the points are lifted.",
    "hull": "The smallest convex shape that holds some points, like a band stretched round them.",
    "witness": "A few points that no boundary of this kind separates, which proves that none separates all.",
    "separable": "Some boundary of the allowed kind has every point strictly on its own side.",
    "canonical": "Scaled so that the points nearest to the boundary have t·f = 1.",
    "constraint": "A condition that the answer must meet. Here there is one for each point: t·f ≥ 1.",
    "quadratic program": "A quadratic function to minimise, with linear constraints on the unknowns.",
    "primal": "The SVM's problem in terms of w and b.",
    "dual": (
        "The same problem in terms of one price α for each constraint. Its best value equals the primal's."
    ),
    "kernel": "A function that gives the dot product of two lifted points without lifting them.",
    "conic": "An ellipse, a parabola or a hyperbola: a curve with an equation of degree two.",
    "perceptron": "A learner that visits the points in turn, and corrects its weights at each mistake.",
    "SVM": (
        "Support vector machine: of all the boundaries that work, it takes the one with the widest margin."
    ),
    "logistic regression": (
        "A learner that reads the score as a probability, and makes the points' classes likely."
    ),
    "LDA": "Linear discriminant analysis: the best boundary if both classes were Gaussians of one shape.",
    "loss": "What a point costs a learner. Training makes the sum of these costs small.",
    "test error": "The share of wrong answers on points that were not used for training.",
    "shatter": "Points are shattered if every way of colouring them can be separated.",
    "MLP": "Multilayer perceptron: layers of simple units, each taking a weighted sum of the layer before.",
    "RBF": "Radial basis function: a bump that fades with the distance from its centre.",
    "RCE": "Restricted Coulomb energy: a network that covers each class with discs, shrinking any that err.",
    "false alarm": "A point unlike any in the training data that a classifier still calls blue.",
}
