PERCENT_OFF = {"SPRING": 10}


def apply_coupon(cents, coupon):
    discount = cents * PERCENT_OFF.get(coupon, 0) / 100
    return round(cents - discount)
