from . import choosing, dbscan, em, hierarchical, hmm, kmeans, mixture

QUESTIONS = (
    *kmeans.QUESTIONS,
    *choosing.QUESTIONS,
    *em.QUESTIONS,
    *mixture.QUESTIONS,
    *hierarchical.QUESTIONS,
    *dbscan.QUESTIONS,
    *hmm.QUESTIONS,
)
