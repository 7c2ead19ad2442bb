from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leagues", "0007_drafts_of_deleted_seasons")]

    operations = [migrations.RenameField("draft", "landed_at", "result_path")]
