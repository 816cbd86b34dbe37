"""Hidden Markov models."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="hmm-three-problems",
        asks=N_("What are the three problems of a hidden Markov model?"),
        answer=N_(
            "**Evaluation**: how probable is this sequence under the model? The forward algorithm sums over all "
            "paths of hidden states. **Decoding**: which path is the most probable? Viterbi takes a maximum in "
            "place of that sum. **Learning**: which start, transition and emission probabilities fit best? With "
            "labelled states you just count. Without them, use Baum-Welch, which is EM with forward-backward as "
            "its E step."
        ),
        table=N_(
            "| Problem | Given | Finds | Algorithm | Cost, for N states and T symbols |\n"
            "|---|---|---|---|---|\n"
            "| Evaluation | model, observations | their probability | forward, or backward | $O(N^2 T)$ |\n"
            "| Decoding | model, observations | the best path | Viterbi | $O(N^2 T)$ |\n"
            "| Learning | observations | the model | Baum-Welch | $O(N^2 T)$ an iteration |"
        ),
        follow_up=N_("What does an HMM assume?"),
        follow_up_answer=N_(
            "Two things. Each hidden state depends only on the one before, by the same transition probabilities "
            "at every time. And each observation depends only on the state at that time. These let dynamic "
            "programming replace a sum over exponentially many paths by one pass along the sequence."
        ),
        see=(
            Sight(
                "/clustering?lab=em&mode=forward&data=boxes-and-balls&step=10",
                N_("Evaluation: nine cells stand for all 27 paths, and the last column adds up to 0.1302."),
            ),
            Sight(
                "/clustering?lab=em&mode=viterbi&data=boxes-and-balls&step=10",
                N_("Decoding: the best path is traced back, in red."),
            ),
            Sight(
                "/clustering?lab=em&mode=hmm&data=spells&step=55",
                N_("Learning: the states below were found from the observations above alone."),
            ),
        ),
        words=N_(
            "HMM, hidden Markov model, forward algorithm, backward algorithm, forward-backward, Baum-Welch, "
            "evaluation, decoding, learning"
        ),
    ),
    Question(
        id="viterbi",
        asks=N_("How does the Viterbi algorithm work?"),
        answer=N_(
            "It is **dynamic programming** for the most probable path of hidden states. For each time and state, "
            "keep the probability of the best path that ends there: the largest of the previous values times "
            "their transition, multiplied by the emission. Remember which state gave it. At the end, take the "
            "best last state and **backtrack**. It is exact, and costs $O(N^2 T)$ for N states and T symbols."
        ),
        follow_up=N_("Why not take the most probable state at each time?"),
        follow_up_answer=N_(
            "That answers another question. It gets the most single states right on average, but does not ask "
            "whether they fit together, so its path may be less probable, or even use a transition of probability "
            "0. Viterbi maximises the probability of the whole path."
        ),
        see=(
            Sight(
                "/clustering?lab=em&mode=viterbi&data=boxes-and-balls&step=10",
                N_("Each cell keeps one way in. The best path is 3, 3, 3, though state 2 leads at time 2."),
            ),
            Sight(
                "/clustering?lab=em&mode=forward&data=boxes-and-balls&step=17",
                N_("Taken one time at a time, the likeliest states are 3, 2, 3, which is another path."),
            ),
        ),
        words=N_(
            "Viterbi, HMM, decoding, dynamic programming, backtracking, best path, trellis, sequence labelling, "
            "POS tagging"
        ),
    ),
)
