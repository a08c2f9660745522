"""Whom launched campaigns have contacted, and whom they hold out."""

from datetime import date

from sqlmodel import Session

from planner.common.units import day_number
from planner.domain.channel import Channel
from planner.store.db.sql import id_table, run, scalar


def running(db: Session, as_of: date) -> list[tuple[int, str]]:
    """The key and name of each launched campaign whose window has days still to come."""
    return run(
        db,
        """SELECT id, name FROM campaign
           WHERE :as_of < delivery_day + json_extract(forecast, '$.terms.days') - 1
           ORDER BY delivery_day, id""",
        as_of=day_number(as_of),
    ).fetchall()


def held_out(db: Session, campaign: int) -> tuple[list[int], list[int]]:
    """The customers in its holdout, and everybody in their households."""
    people = """SELECT i.customer_id FROM contact k JOIN identity i ON i.id = k.identity_id
                WHERE k.campaign_id = :id AND k.held_out"""
    keys = [key for (key,) in run(db, people, id=campaign)]
    id_table(db, "held", keys)
    housemates = """SELECT id FROM customer WHERE household IN (
                        SELECT household FROM customer WHERE id IN held AND household != '')"""
    return keys, [key for (key,) in run(db, housemates)]


def contacted(db: Session, as_of: date, days: int, times: int) -> list[int]:
    """Those whom so many campaigns reached in these last days. Post reaches the whole household.

    The days end at the latest delivery where that is later, since `as_of` only follows orders.
    """
    latest = scalar(db, "SELECT coalesce(max(delivery_day), 0) FROM campaign")
    # OFFSET keeps SQLite from merging a step into the next, which would redo it for every contact.
    reached = run(
        db,
        """WITH sent AS (
               SELECT m.id AS campaign, o.offer_id,
                      json_extract(m.forecast, '$.offers[' || o.place || '].channel') AS channel
               FROM campaign m JOIN campaign_offer o ON o.campaign_id = m.id
               WHERE m.delivery_day > :since LIMIT -1 OFFSET 0
           ), person AS (
               SELECT s.campaign, s.channel, i.customer_id AS customer
               FROM sent s JOIN contact k ON k.campaign_id = s.campaign AND k.offer_id = s.offer_id
                           JOIN identity i ON i.id = k.identity_id
               WHERE NOT k.held_out LIMIT -1 OFFSET 0
           )
           SELECT customer FROM (
               SELECT customer, campaign FROM person
               UNION
               SELECT other.id, p.campaign
               FROM person p CROSS JOIN customer c CROSS JOIN customer other
               WHERE p.channel = :post AND c.id = p.customer AND c.household != ''
                 AND other.household = c.household AND other.id != c.id)
           GROUP BY customer HAVING count(*) >= :times""",
        since=max(day_number(as_of), latest) - days,
        post=Channel.MAIL.value,
        times=times,
    )
    return [key for (key,) in reached]
