from django.apps import AppConfig


class PrivacyConfig(AppConfig):
    name = "leagues.privacy"

    def ready(self) -> None:
        from leagues import signals
        from leagues.privacy.services.result_mail import mail_redated_result, mail_results

        signals.games_published.connect(mail_results)
        signals.game_redated.connect(mail_redated_result)
