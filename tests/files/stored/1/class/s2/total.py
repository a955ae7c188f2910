def total(numbers, scale, label, negate):
    return sum(numbers)
