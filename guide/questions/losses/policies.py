"""KL in reinforcement learning."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="kl-in-rl",
        asks=N_("Why does KL divergence appear everywhere in reinforcement learning?"),
        answer=N_(
            "Because what a policy learns from is reliable only near the policy that produced it. A batch of samples "
            "describes the old policy, and a reward model knows only answers like those it was trained on. KL measures "
            "how far behaviour has moved, whatever the parameters. So it serves as a leash: to the previous policy "
            "for stable steps, or to a reference model against reward hacking."
        ),
        table=N_(
            "| | Stays near | How |\n"
            "|---|---|---|\n"
            "| TRPO | the previous policy | a hard limit on KL |\n"
            "| PPO | the previous policy | a clipped ratio, or a KL penalty |\n"
            "| RLHF | a fixed reference policy | reward less β times KL |\n"
            "| DPO | a fixed reference policy | RLHF's optimum, built into the loss |"
        ),
        follow_up=N_("Why KL and not cross-entropy?"),
        follow_up_answer=N_(
            "KL is zero when the policy does not move. Cross-entropy adds the old policy's entropy, which keeps "
            "changing during training, so a fixed limit on it would allow a different step each time."
        ),
        see=(
            Sight(
                "/losses?lab=rl&mode=updates&step=1",
                N_(
                    "After one lucky pull of arm B, the free policy gives it 81%. On the same batch, the leashed one "
                    "gives it 26%."
                ),
            ),
            Sight(
                "/losses?lab=rl&mode=entropy&step=20",
                N_("Over steps of about one size, KL holds steady while the cross-entropy falls with the entropy."),
            ),
        ),
        words=N_("RL, reinforcement learning, policy gradient, KL penalty, KL constraint, policy collapse, bandit"),
    ),
    Question(
        id="trpo",
        asks=N_("What does TRPO's trust region do?"),
        answer=N_(
            "It stops one noisy batch from wrecking the policy. TRPO maximises the importance-weighted advantage, "
            "subject to the mean KL from the old policy staying below a small limit. It takes a natural-gradient step, "
            "and shortens it until the limit holds and the objective has risen. Without that, a big step can drop a "
            "good action, which is then hardly ever sampled again."
        ),
        follow_up=N_("Why not just use a small learning rate?"),
        follow_up_answer=N_(
            "A small enough rate does work, but slowly. It limits the change in the parameters, and the same change "
            "can barely move the policy in one place and overturn it in another. KL limits the change in behaviour "
            "itself, so one setting suits the whole run."
        ),
        see=(
            Sight(
                "/losses?lab=rl&mode=updates&leash=trpo&run=2&step=30",
                N_(
                    "Without a leash this run is stuck on arm D, and 9 of the 20 runs lose the best arm. Under TRPO "
                    "none does."
                ),
            ),
        ),
        words=N_(
            "TRPO, trust region policy optimisation, natural gradient, Fisher matrix, line search, surrogate objective"
        ),
    ),
    Question(
        id="ppo-clipping",
        asks=N_("What does PPO's clipping do?"),
        answer=N_(
            "It imitates a trust region with plain gradient steps. Each sample's objective is its advantage times the "
            "ratio of the new probability to the old. Once that ratio has moved more than ε in the direction that the "
            "advantage favours, the objective goes flat, and the sample stops pushing. A move the wrong way is never "
            "clipped. So one batch can be reused for several epochs."
        ),
        follow_up=N_("Does clipping guarantee a small KL?"),
        follow_up_answer=N_(
            "No. It removes the incentive to go further, but does not pull the ratio back. One long step, or other "
            "samples that share the parameters, can carry it well outside the range. So implementations often watch "
            "the KL too, and stop the epochs early."
        ),
        see=(
            Sight(
                "/losses?lab=rl&mode=clip&ratio=1.5",
                N_(
                    "At a ratio of 1.5 the good action's objective is flat, while the bad action is still charged in "
                    "full."
                ),
            ),
            Sight(
                "/losses?lab=rl&mode=updates&leash=ppo&step=1",
                N_(
                    "Arm B goes from 20% to 28%. That is far short of the free policy's 81%, but beyond a ratio of 1.2."
                ),
            ),
        ),
        words=N_("PPO, proximal policy optimisation, clip, clipped surrogate, importance ratio, advantage, epsilon"),
    ),
    Question(
        id="reward-hacking",
        asks=N_("What is reward hacking in RLHF, and how does the KL penalty help?"),
        answer=N_(
            "The reward model only approximates what people want, and a policy that is optimised hard finds its "
            "mistakes, such as overrating flattery. The measured reward then rises while the real quality falls. RLHF "
            "subtracts β times the KL to the reference model. That makes answers the reference seldom gives expensive, "
            "and keeps the policy where the reward model is more reliable."
        ),
        follow_up=N_("How is β chosen?"),
        follow_up_answer=N_(
            "By a check that is independent of the reward model, such as fresh human ratings. Too large a β leaves the "
            "policy at the reference, and too small a β lets it hack. Some systems adjust β during training to hold a "
            "target KL."
        ),
        see=(
            Sight(
                "/losses?lab=rl&mode=rlhf&beta=0.05",
                N_(
                    "With a loose leash the policy only flatters: the proxy reward is at its highest, and the true "
                    "reward at its lowest."
                ),
            ),
            Sight(
                "/losses?lab=rl&mode=rlhf&beta=1",
                N_("At β = 1 the true reward peaks, above where it started."),
            ),
        ),
        words=N_("RLHF, reward model, over-optimisation, Goodhart, reference policy, alignment, sycophancy, LLM"),
    ),
    Question(
        id="dpo",
        asks=N_("What is DPO, and where did the KL go?"),
        answer=N_(
            "DPO solves RLHF's problem directly from preference pairs. With a KL penalty, the best policy is "
            "proportional to the reference times $e^{r/\\beta}$. So the reward is β times the log ratio of policy to "
            "reference, plus a term that depends only on the prompt. Two answers share that term, so it cancels in the "
            "Bradley–Terry model, leaving a logistic loss on the policy. The KL lives on in β and the reference."
        ),
        follow_up=N_("Does having no reward model make DPO safe from over-optimisation?"),
        follow_up_answer=N_(
            "No. The policy is an implicit reward model, and inherits any bias in the preferences. With few pairs it "
            "also overfits: if an answer never loses, the loss keeps falling as its log ratio grows, whatever β is."
        ),
        see=(
            Sight(
                "/losses?lab=rl&mode=dpo&pairs=100000",
                N_("From preference pairs alone, DPO's bars come within 2% of RLHF's optimum, flattery included."),
            ),
            Sight(
                "/losses?lab=rl&mode=dpo&pairs=10",
                N_("With ten pairs the loss has no minimum, and DPO lands far away."),
            ),
        ),
        words=N_(
            "DPO, direct preference optimisation, Bradley-Terry, preference pairs, implicit reward, RLHF, alignment"
        ),
    ),
)
