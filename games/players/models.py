from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class Player(AbstractUser):
    class Kind(models.TextChoices):
        PERSON = "person", _("Person")
        GUEST = "guest", _("Guest")
        BOT = "bot", _("Bot")
        DEMO = "demo", _("Demonstration player")
        DELETED = "deleted", _("Deleted")

    class Forced(models.TextChoices):
        CORRESPONDENCE = "correspondence", _("In correspondence matches")
        ALWAYS = "always", _("Always")
        NEVER = "never", _("Never")

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PERSON)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    last_seen = models.DateTimeField(null=True, blank=True, db_index=True)
    muted_until = models.DateTimeField(null=True, blank=True)
    play_forced = models.CharField(
        _("play forced moves for me"), max_length=16, choices=Forced, default=Forced.CORRESPONDENCE
    )
    go_to_next = models.BooleanField(_("after a move, go to my next match"), default=False)
    show_tips = models.BooleanField(_("show tips in my first games"), default=True)

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT


class Block(models.Model):
    """No chat, invitations or shared open tables between these two."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.player} blocks {self.blocked}"
