"""Which number says how good a classifier is."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="precision-or-recall",
        asks=N_("What is the difference between precision and recall?"),
        answer=N_(
            "Both count the true positives, and they divide by different things. Precision divides by the rows that "
            "the model flagged, so it says how far to trust an alarm. Recall divides by the rows that are really "
            "positive, so it says how many are found. A lower threshold never lowers recall, and usually lowers "
            "precision. Favour recall when a miss is dear, as in screening, and precision when a false alarm is."
        ),
        follow_up=N_("Why is F1 their harmonic mean?"),
        follow_up_answer=N_(
            "Because it stays near the smaller of the two. Flag every row when one in a hundred is positive: recall is "
            "1 and precision is 0.01. Their plain mean is about a half, but F1 is about 0.02."
        ),
        see=(
            Sight(
                "/evaluation?lab=metrics&mode=threshold&data=screening&threshold=0.2",
                N_("At 0.2 every ill patient is found, and about half of the alarms are false. Drag the line right."),
            ),
        ),
        words=N_("sensitivity, positive predictive value, F1 score, F-measure, trade-off"),
    ),
    Question(
        id="auc-meaning",
        asks=N_("What does the AUC measure?"),
        answer=N_(
            "How well the scores rank. It is the chance that a random positive row scores higher than a random "
            "negative one, with a tie counting half. That equals the area under the ROC curve, which plots the true "
            "positive rate against the false positive rate over all thresholds. A guess gets 0.5, and a perfect "
            "ranking gets 1."
        ),
        follow_up=N_("Does it change if every score is doubled, or put through a sigmoid?"),
        follow_up_answer=N_(
            "No. Any strictly increasing function keeps every pair in its order. So a high AUC does not mean that the "
            "scores are good probabilities. Log loss and a calibration plot test that."
        ),
        see=(
            Sight(
                "/evaluation?lab=metrics&mode=pairs&data=fawcett&step=10",
                N_("68 of the 100 pairs are in order, and they are exactly the cells under the ROC curve."),
            ),
        ),
        words=N_("area under the curve, AUROC, ranking, c-statistic, how to compute AUC"),
    ),
    Question(
        id="roc-or-pr",
        asks=N_("With imbalanced classes, should you use accuracy, ROC or the precision-recall curve?"),
        answer=N_(
            "Not accuracy, since always naming the common class scores well. The ROC curve does not depend on the "
            "classes' shares, so it compares models across populations, but it can look good while most alarms are "
            "false. Precision does depend on them. So when positives are rare and someone must act on each alarm, use "
            "the precision-recall curve."
        ),
        follow_up=N_("What does a guess score on each curve?"),
        follow_up_answer=N_(
            "An AUC of 0.5, whatever the shares. Its precision is the share of positive rows, so read an average "
            "precision beside that share, and never compare two that come from different shares."
        ),
        see=(
            Sight(
                "/evaluation?lab=metrics&mode=rare&data=screening&times=100",
                N_("With 100 times the healthy patients, the ROC curve is the same, and precision falls to 0.015."),
            ),
        ),
        words=N_("class imbalance, unbalanced data, skewed classes, PR curve, accuracy paradox"),
    ),
    Question(
        id="choose-threshold",
        asks=N_("How do you choose a classifier's threshold?"),
        answer=N_(
            "From the costs of the two mistakes. If the scores are true probabilities, flag a row from "
            "$c_{FP} / (c_{FP} + c_{FN})$ up, which is 0.5 only for equal costs. If they are not, try every threshold "
            "on validation rows. Take the cheapest, or the highest that reaches the recall that you need."
        ),
        follow_up=N_("Does moving the threshold change the AUC?"),
        follow_up_answer=N_(
            "No. It picks another point on the same ROC curve. Precision, recall, F1 and accuracy all change, so "
            "choose it on rows other than those on which you report them."
        ),
        see=(
            Sight(
                "/evaluation?lab=metrics&mode=cost&data=screening",
                N_("When a miss costs three false alarms, the cheapest threshold is 0.24. The formula gives 0.25."),
            ),
        ),
        words=N_("cutoff, decision threshold, cost-sensitive, operating point"),
    ),
    Question(
        id="macro-or-micro",
        asks=N_("What is the difference between macro and micro averages?"),
        answer=N_(
            "Macro works out the measure for each class and takes the plain mean, so every class counts the same. "
            "Micro adds up TP, FP and FN over the classes and then divides, so every row counts the same, and the "
            "large classes decide it. Use macro when the small classes matter."
        ),
        follow_up=N_("Why does micro F1 equal the accuracy?"),
        follow_up_answer=N_(
            "When each row has one class and one prediction, a wrong row is one FP and one FN. So the two totals are "
            "equal, and micro precision and recall are both the share of right rows. With several labels to a row, "
            "that no longer holds."
        ),
        see=(
            Sight(
                "/evaluation?lab=metrics&mode=matrix&step=6",
                N_("The small class C has an F1 of 0.375. It pulls macro F1 down to 0.66, while micro F1 is 0.79."),
            ),
        ),
        words=N_("macro F1, micro F1, weighted F1, multiclass metrics"),
    ),
)
