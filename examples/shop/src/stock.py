reserved = {}


def reserve(sku, units):
    reserved[sku] = reserved.get(sku, 0) + units
