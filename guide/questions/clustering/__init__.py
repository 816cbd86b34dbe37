from . import choosing, em, hierarchical, hmm, kmeans, mixture

QUESTIONS = (
    *kmeans.QUESTIONS,
    *choosing.QUESTIONS,
    *em.QUESTIONS,
    *mixture.QUESTIONS,
    *hierarchical.QUESTIONS,
    *hmm.QUESTIONS,
)
