from django.apps import AppConfig
from django.db.models.signals import post_save


class FinalsConfig(AppConfig):
    name = "finals"

    def ready(self) -> None:
        from finals import access, live
        from finals.models import Final
        from finals.queries.exports import own_finals_sheets
        from finals.queries.league_seats import finals_table, passing_down
        from finals.queries.office import forecasts_table
        from finals.queries.published import calendar_events
        from finals.rules.book import PUBLIC_WORDS
        from finals.services import plan_checks, references, sweep
        from finals.views import board
        from leagues import signals
        from leagues.live.adapters.lookups import final_adapters, managed_finals
        from leagues.office.queries.figures import FIGURE_TABLES
        from leagues.references import MERGE_WATCHERS, register
        from pubpoker.audit.services import OVERRIDE_WORDS

        signals.board_sections.connect(board.sections)
        signals.calendar_events.connect(calendar_events)
        signals.eligibility_changed.connect(sweep.release_seats)
        signals.eligibility_changed.connect(sweep.refresh_prospects)
        signals.erasing_player.connect(references.forget_name)
        signals.managed_regions.connect(access.managed_regions)
        signals.passing_down.connect(passing_down)
        signals.personal_data.connect(finals_table)
        signals.round_objections.connect(plan_checks.check_moved_round)
        signals.workbook_sheets.connect(own_finals_sheets)
        final_adapters.connect(live.competition_for)
        managed_finals.connect(access.finals_run_by)
        post_save.connect(live.refresh_live_screens, sender=Final)
        register(*references.COLUMNS)
        MERGE_WATCHERS.append(references.SeatMergeWatcher())
        FIGURE_TABLES["seats"] = forecasts_table
        OVERRIDE_WORDS.update(PUBLIC_WORDS)
