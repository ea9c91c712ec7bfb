from coupons import apply_coupon


def cart_total(item_cents, coupon=None):
    return sum(apply_coupon(cents, coupon) for cents in item_cents)
