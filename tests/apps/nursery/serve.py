"""Fills a new database with made-up data, and serves it. Takes a port, a user and a password."""

import sys
from datetime import date, timedelta
from itertools import product

import django
from django.core.management import call_command

django.setup()

from django.contrib.auth.models import User

from nursery.models import Gardener, Order, Plant, Tray

port, user, password = sys.argv[1:]
call_command("migrate", run_syncdb=True, verbosity=0)
User.objects.create_superuser(user, password=password)

towns = ["Aarhus", "Brno", "Cádiz"]
names = product(["Alder", "Birch", "Cedar", "Hazel", "Rowan"], ["Court", "Farm", "Hall", "Lodge", "Mill", "Yard"])
gardeners = Gardener.objects.bulk_create(Gardener(name=" ".join(name), town=towns[at % 3]) for at, name in enumerate(names))
kinds = product(["Blue", "Dwarf", "Wild"], ["Aster", "Fern", "Iris", "Sage", "Thyme"])
plants = Plant.objects.bulk_create(Plant(name=" ".join(kind), pots=5 + at) for at, kind in enumerate(kinds))
orders = Order.objects.bulk_create(
    Order(gardener=gardeners[at % 29], due=date(2027, 1, 1) + timedelta(at), state=Order.State.values[at % 3])
    for at in range(250)
)
Tray.objects.bulk_create(Tray(order=order, plant=plants[order.pk % 15]) for order in orders)

call_command("runserver", f"127.0.0.1:{port}", use_reloader=False, skip_checks=True)
