from . import coding, divergence, policies, robust

QUESTIONS = (*robust.QUESTIONS, *coding.QUESTIONS, *divergence.QUESTIONS, *policies.QUESTIONS)
