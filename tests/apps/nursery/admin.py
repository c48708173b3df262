from django.contrib import admin
from django.urls import path

from . import models


class Paged(admin.ModelAdmin):
    list_per_page = 25


@admin.register(models.Gardener)
class GardenerAdmin(Paged):
    list_display = ["name", "town", "member"]
    search_fields = ["name"]


@admin.register(models.Plant)
class PlantAdmin(Paged):
    list_display = ["name", "pots"]
    list_editable = ["pots"]
    search_fields = ["name"]


class TrayInline(admin.TabularInline):
    model = models.Tray
    extra = 1
    autocomplete_fields = ["plant"]


@admin.register(models.Order)
class OrderAdmin(Paged):
    list_display = ["id", "gardener", "due", "state"]
    list_filter = ["state"]
    search_fields = ["gardener__name"]
    autocomplete_fields = ["gardener"]
    inlines = [TrayInline]
    actions = ["deliver"]

    @admin.action(description="Deliver selected orders")
    def deliver(self, request, orders):
        self.message_user(request, f"{orders.update(state='delivered')} orders were delivered.")


urlpatterns = [path("admin/", admin.site.urls)]
