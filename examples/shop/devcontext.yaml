# This folder shares its git history with devcontext's own, which says nothing about the shop.
history: off
exclude: [devcontext.yaml]
