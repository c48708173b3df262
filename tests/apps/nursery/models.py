from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self):
        return self.name


class Gardener(Named):
    town = models.CharField(max_length=40)
    member = models.BooleanField(default=False)


class Plant(Named):
    pots = models.PositiveIntegerField(default=0)


class Order(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        POTTED = "potted"
        DELIVERED = "delivered"

    gardener = models.ForeignKey(Gardener, models.CASCADE)
    due = models.DateField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)

    def __str__(self):
        return f"Order {self.pk}"


class Tray(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    plant = models.ForeignKey(Plant, models.PROTECT)
    count = models.PositiveIntegerField(default=1)
