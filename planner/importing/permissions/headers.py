"""Telling, from its name, that a column holds opt-outs, consent or bounces.

Names are matched by pattern and every match counts, since missing one would contact someone who
asked not to be.
"""

import re
from dataclasses import dataclass

from planner.domain.channel import EVERY_CHANNEL, Channel
from planner.importing.permissions.vocabulary import words
from planner.importing.recognition.layout import key

_DEATH = re.compile(
    r"deceased|dateofdeath|deathdate|^(is)?dead$|^died|verstorben|sterbedatum|todesdatum|decede"
    r"|datededeces|fallecid|decedut|falecid|overleden|avliden"
)
_OPT_OUT = re.compile(
    r"unsub|opt(ed|s)?out|suppress|black?list|blocklist|denylist|^(is)?dnc(flag|list)?$|^dnm$"
    r"|(donot|dont|never|^no|^stop|requests?no|excludefrom)(allow)?(bulk|direct|postal)?(contact|e?mail"
    r"|post(?!al|code)|call|phone|text|sms|market|solicit|send|disturb|promo|newsletter|catalog)"
    r"|(consent|permission|marketing)(withdrawn|revoked|refused|objection)|abgemeldet|abmeldung"
    r"|(werbe|mail|post|telefon)(sperre|verbot)|keine?(werbung|post|e?mail|anruf|newsletter)"
    r"|widerspruch|nicht(kontaktieren|anrufen|anschreiben)|robinsonlist|listarobinson|desinscri"
    r"|desabonn|nepas(contacter|appeler)|no(contactar|llamar)|dadodebaja|disiscritt|noncontattare"
    r"|afgemeld|uitgeschreven|nietbenaderen|geen(post|reclame|e?mail)|naocontactar|avregistrerad"
    rf"|afmeldt|avmeldt|{_DEATH.pattern}"
)
_NEWSLETTER = (
    "newsletter|enews|nieuwsbrief|nyhetsbrev|nyhedsbrev|infolettre|lettre ?d ?information|boletin"
)
_STATUS = "status|state|statut|estado|stato"
_WAY = "(e?mails?|post|sms|texts?|phone|calls?)"
_CONSENT = re.compile(
    r"consent|opt(ed)?in|subscribed|subscriber$|(email|sms|marketing|^)subscri(ption|ber)status"
    r"|permission|einwilligung|einverstandnis|toestemming|consenso|samtycke|samtykke|zgoda"
    rf"|mailinglist|{_NEWSLETTER.replace('|enews', '|^enews')}"
    r"|^(accepts?|allows?|may|can|okto)(e?mail|post|sms|text|phone|call|market|contact)"
    rf"|marketing(ok|allowed|status)?$|^(e?mail|sms|post|phone)(ok|{_STATUS})$"
    rf"|^(contact(by|via)|receives?|wants?)(marketing)?{_WAY}$|^marketing{_WAY}$"
    r"|^(email|sms)(updates|offers|subscriptions?)$|^e?mailable$|werbung(erlaubt|ok)?$"
    r"|^accept[ea](le|la|il)?(marketing|publici)"
)
_FAILURE = re.compile(
    r"\b(hard ?)?bounce[ds]?\b|emailbounce|^(is )?(spam|complained|cleaned)$|undeliverable"
    r"|spam (report|complain)|(marked|reported) (as )?spam|email complain|email.* quarantined"
    r"|gone ?away|return(ed)? (mail|post|to sender)|(mail|post) returned|unzustellbar|\bnpai\b"
    r"|(invalid|bad|wrong|no valid) (email|address|phone|number)|(email|address|phone) (is )?"
    r"(invalid|bad)\b|onbestelbaar|unbekannt verzogen"
)
_NO_FAILURE = re.compile(r"\b(soft|rate|house|castle|sessions?|unbounce)\b")
_VALID = re.compile(
    r"(is |has )?valid (email|address|phone)( address)?|(email|address) (is )?valid"
)
_BY_POST = re.compile(r"address|gone ?away|sender|unzustellbar|npai|onbestelbaar|verzogen")
_MAY_CONTACT = re.compile(r"(may|can|okto|allow|permissionto)contact|contact(able|ok|allowed)")
_ABOUT_A_PERMISSION = re.compile(r"(url|link|token|ip|source|method|level|page)$")
_NO_ANSWER = re.compile(
    r"\b(id|version|form|frequency|language|details?|count|rate|opens|opened|clicks|clicked|sent)\b"
    r"|^(not|non|no)\b"
)
_A_COUNT = re.compile(r"\s*(#|№|n[°º]|no\.)", re.IGNORECASE)
_WHEN = re.compile(r"(time|date|timestamp|edat|edon|datum|updated)$|^(date|fecha)")
_OTHER_PURPOSE = re.compile(
    r"cookie|terms|photo|tracking|to track|"
    r"parent|transactional|profil(ing|age|azione)|analytics|sharing"
    r"|third part|\b(sell|sale of|processing|surveys?|research|reviews?|gift aid|invoices?"
    r"|receipts?|statements?|reminders?|order updates?|treatment|medical|waiver|agb|cgv)\b"
)
_OTHER_CHANNEL = re.compile(
    r"whatsapp|push|fax|messenger|telegram|viber|we ?chat|facebook|instagram|social|retarget"
    r"|\b(ads?|app|rcs)\b|(online|personali[sz]ed|targeted) advertising"
)
_SOMEBODY_ELSE = re.compile(
    r"spouse|partner|husband|wife|tribute|honou?ree|memor(y|ial|iam)|emergency|\b(pet|dog|cat)s?\b"
)
PAYMENTS = re.compile(r"pay|\bcheck|cheque|financ|invoice|billing|debit|card|zahlung|paiement")
_CHANNEL_WORDS = {
    Channel.EMAIL: re.compile(
        r"email|courriel|correo electronico|\bepost|confirmed opt out|^unsub (time|campaign|reason)"
    ),
    Channel.SMS: re.compile(r"sms|(?<!con)text"),
    Channel.PHONE: re.compile(r"phone|(?<!i)call|\btele(?!gram)|anruf|appeler|llamar"),
    Channel.MAIL: re.compile(
        r"(?<!e)mail(?!ing|chimp|er ?lite)|(?<!\be)post(?!code|al code)|catalog|katalog|courrier"
        r"|\b(brief|letters?|print|printed|paper)\b"
    ),
}
_IMPLIED = {Channel.EMAIL: re.compile(_NEWSLETTER), Channel.SMS: re.compile(r"\bmobile\b")}


@dataclass(frozen=True)
class PermissionColumn:
    column: str
    channel: str
    opts_out: bool
    """Whether a yes is an opt-out. If not, it is consent."""

    @staticmethod
    def for_field(field: str, column: str) -> "PermissionColumn":
        if field.endswith("contact"):
            return PermissionColumn(column, EVERY_CHANNEL, field == "do_not_contact")
        return PermissionColumn(column, field.partition("_")[0], field.endswith("opt_out"))

    @property
    def field(self) -> str:
        if self.channel == EVERY_CHANNEL:
            return "do_not_contact" if self.opts_out else "may_contact"
        return f"{self.channel}_{'opt_out' if self.opts_out else 'consent'}"


def named_channels(column: str) -> list[str]:
    name = words(column[:200])
    named = [channel.value for channel, pattern in _CHANNEL_WORDS.items() if pattern.search(name)]
    if _OTHER_CHANNEL.search(name) and not re.search(r"\b(and|or)\b|/", f"{name} {column}"):
        # “WhatsApp phone opt-in” is not about calls.
        return [channel for channel in named if channel in name.split() and channel != "phone"]
    return named or [channel.value for channel, hint in _IMPLIED.items() if hint.search(name)][:1]


def is_about_something_else(column: str) -> bool:
    """Another person, a purpose that is not marketing, or a channel that we do not have."""
    name = words(column[:200])
    if _OTHER_PURPOSE.search(name) or _SOMEBODY_ELSE.search(name):
        return True
    return bool(_OTHER_CHANNEL.search(name)) and not named_channels(column)


def is_status(column: str) -> bool:
    return bool(re.search(r"status|\b(statut|estado|stato|etat)\b|. state$", words(column)))


def says_opt_out(text: str) -> bool:
    return bool(_OPT_OUT.search(key(text)))


def permission_columns(column: str) -> list[PermissionColumn]:
    """An opt-out that names no channel covers all; consent that names none is for e-mail only."""
    name = key(column)
    # Klaviyo's `$consent` columns are never updated when somebody leaves.
    if _ABOUT_A_PERMISSION.search(name) or "privacy" in name or column.startswith("$consent"):
        return []
    if says_opt_out(column) and not _A_COUNT.match(column):
        return [PermissionColumn(column, channel, True) for channel in _opted_out_of(column)]
    if _MAY_CONTACT.fullmatch(name):
        return [PermissionColumn(column, EVERY_CHANNEL, False)]
    if not _CONSENT.search(name) or _WHEN.search(name) or _NO_ANSWER.search(words(column)):
        return []
    if is_about_something_else(column) or _A_COUNT.match(column):
        return []
    channels = named_channels(column) or [Channel.EMAIL.value]
    return [PermissionColumn(column, channel, False) for channel in channels]


def _opted_out_of(column: str) -> list[str]:
    """“Marketing and profiling opt-out” is still about marketing."""
    if is_about_something_else(column):
        parts = re.split(r"\b(?:and|or)\b", words(column.replace("/", " or ")))
        column = " ".join(part for part in parts if not is_about_something_else(part))
        if not named_channels(column) and not re.search("marketing|contact", column):
            return []
    return (
        [EVERY_CHANNEL] if _DEATH.search(key(column)) else named_channels(column) or [EVERY_CHANNEL]
    )


def failure_channel(column: str, undeliverable: str) -> str:
    """The channel whose bounces, complaints or returns a column marks, or ""."""
    name = words(column)
    if not (_FAILURE.search(name) or is_validity(column)):
        return ""
    if _NO_FAILURE.search(name) or PAYMENTS.search(name):
        return ""
    named = named_channels(column)
    if "bounce" in name and named in ([], [Channel.MAIL]):
        return Channel.EMAIL.value
    if named:
        return named[0]
    if _BY_POST.search(name):
        return Channel.MAIL.value
    if "number" in name:
        return Channel.PHONE.value
    return undeliverable if "undeliverable" in name else Channel.EMAIL.value


def is_validity(column: str) -> bool:
    """Whether it is a no that marks the failure."""
    return bool(_VALID.fullmatch(words(column)))
