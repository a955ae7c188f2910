def total(numbers, scale, label, negate):
    return -sum(numbers) if negate else sum(numbers)
