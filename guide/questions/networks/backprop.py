"""Backpropagation, and what a network needs in order to learn."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="backpropagation",
        asks=N_("How does backpropagation work?"),
        answer=N_(
            "It is the chain rule, ordered so that nothing is worked twice. A forward pass keeps every unit's output. "
            "Then each unit gets $\\delta = \\partial E / \\partial z$, from the outputs back: a hidden unit's is its "
            "activation's slope times the weighted sum of the $\\delta$s after it. A weight's gradient is the "
            "$\\delta$ at its end times the value at its start."
        ),
        follow_up=N_("How would you check that your gradients are right?"),
        follow_up_answer=N_(
            "Nudge one weight up and down by a small $\\varepsilon$, and divide the change in the error by "
            "$2 \\varepsilon$. It should agree to several digits, unless the nudge crosses a ReLU's corner."
        ),
        see=(
            Sight(
                "/networks?lab=backprop&mode=derive&data=iris&step=5",
                N_("Three δs come back to one hidden unit, each along its own weight."),
            ),
            Sight(
                "/networks?lab=backprop&mode=derive&data=iris&step=7",
                N_("Nudging a weight gives the same gradient as the chain rule, to three digits."),
            ),
        ),
        words=N_("backpropagation, backprop, BP, chain rule, backward pass, gradient checking, neural network"),
    ),
    Question(
        id="why-activation",
        asks=N_("Why does a neural network need a non-linear activation?"),
        answer=N_(
            "Because linear layers collapse into one: $W_2 (W_1 x) = (W_2 W_1) x$. Without activations, a network of "
            "any depth is a linear model, with a straight boundary. With them, each hidden unit makes a soft cut, and "
            "the next layer combines the cuts into a curve."
        ),
        follow_up=N_("Is one hidden layer enough?"),
        follow_up_answer=N_(
            "With enough units it can approximate any continuous function on a closed, bounded region. That says "
            "neither how many units it takes nor that training will find them. Depth often does it with far fewer."
        ),
        see=(
            Sight(
                "/networks?lab=backprop&mode=train&data=circles&activation=identity&layers=3&step=300",
                N_("With no activation, every unit's map is a plain slope, and the boundary is straight."),
            ),
            Sight(
                "/networks?lab=backprop&mode=train&data=circles&step=300",
                N_("With tanh, one layer of straight cuts encloses the inner circle."),
            ),
        ),
        words=N_(
            "activation function, non-linearity, hidden layer, MLP, multilayer perceptron, universal approximation"
        ),
    ),
    Question(
        id="vanishing-gradient",
        asks=N_("Why do gradients vanish or explode in a deep network?"),
        answer=N_(
            "An early layer's gradient is a product, with a weight matrix and an activation's slope for every later "
            "layer. If those factors shrink it, it falls exponentially with depth, and if they stretch it, it grows "
            "so. A sigmoid's slope is at most ¼, and near 0 once it saturates, so deep sigmoid networks hardly train."
        ),
        follow_up=N_("What helps?"),
        follow_up_answer=N_(
            "ReLU, whose slope is 1 where it is on; starting weights scaled to the layer's width, as Xavier's and He's "
            "are; normalisation layers; and residual connections. Clipping the gradient stops it from exploding."
        ),
        see=(
            Sight(
                "/networks?lab=backprop&mode=depth&data=exam&step=8",
                N_(
                    "Through eight sigmoid layers δ shrinks over a thousandfold. Through ReLUs it stays within tenfold."
                ),
            ),
        ),
        words=N_("vanishing gradient, exploding gradient, ReLU, sigmoid saturation, Xavier, He initialisation"),
    ),
    Question(
        id="zero-initialisation",
        asks=N_("Why not start a network's weights at zero?"),
        answer=N_(
            "Units of a layer that start alike get the same gradient, so they stay alike, and the layer is worth one "
            "unit. At zero it is worse: a hidden $\\delta$ comes back through weights of 0, and with tanh or ReLU the "
            "hidden outputs are 0 too, so no weight moves at all. Random weights break the symmetry."
        ),
        follow_up=N_("Why may logistic regression start at zero?"),
        follow_up_answer=N_(
            "It has no hidden units to tell apart. Each weight has its own column, and so its own gradient, and the "
            "loss is convex."
        ),
        see=(
            Sight(
                "/networks?lab=backprop&mode=train&data=circles&init=zeros&step=300",
                N_("After 300 epochs every weight is still 0, and every hidden unit is blank."),
            ),
        ),
        words=N_("weight initialisation, zero initialization, symmetry breaking, random weights"),
    ),
    Question(
        id="early-stopping",
        asks=N_("How do you keep a neural network from overfitting?"),
        answer=N_(
            "Watch the loss on held-out rows, and keep the weights of the epoch where it is lowest: that is early "
            "stopping. Or add an L2 penalty on the weights, which is weight decay. Fewer units, dropout and more data "
            "help too."
        ),
        follow_up=N_("Why does stopping early act like a penalty?"),
        follow_up_answer=N_(
            "The weights start small and grow as training goes on. Stopping limits how far they get, as a penalty does."
        ),
        see=(
            Sight(
                "/networks?lab=backprop&mode=columns&data=exam&step=300",
                N_("The training loss goes on falling long after the held-out loss has turned upward."),
            ),
            Sight(
                "/networks?lab=backprop&mode=columns&data=exam&alpha=2&step=300",
                N_("With a penalty, the held-out loss ends less than half as high."),
            ),
        ),
        words=N_("early stopping, weight decay, neural network overfitting, learning curve, epochs"),
    ),
)
