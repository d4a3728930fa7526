def score(prediction, gold):
    return prediction.strip().replace(",", "") == gold
