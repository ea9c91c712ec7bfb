from cart import cart_total


def test_total_adds_up():
    assert cart_total([100, 250]) == 350
