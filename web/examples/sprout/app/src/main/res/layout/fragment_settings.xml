<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <LinearLayout android:id="@+id/toolbar" style="@style/Toolbar">
        <TextView android:id="@+id/title" style="@style/TextView" android:text="@string/tab_settings" />
    </LinearLayout>
    <TextView style="@style/Label" android:text="@string/reminders" />
    <LinearLayout style="@style/Card">
        <Switch android:id="@+id/reminders_enabled" style="@style/Switch" android:text="@string/reminders_enabled" />
        <Button android:id="@+id/reminder_time" style="@style/Button" android:text="@string/reminder_time" />
        <Switch android:id="@+id/vibrate" style="@style/Switch" android:text="@string/vibrate" />
        <Button android:id="@+id/open_holiday" style="@style/Button" android:text="@string/open_holiday" />
    </LinearLayout>
    <TextView style="@style/Label" android:text="@string/appearance" />
    <LinearLayout style="@style/Card">
        <Switch android:id="@+id/dark_theme" style="@style/Switch" android:text="@string/dark_theme" />
        <Switch android:id="@+id/monday_first" style="@style/Switch" android:text="@string/monday_first" />
    </LinearLayout>
    <TextView style="@style/Label" android:text="@string/your_data" />
    <LinearLayout style="@style/Card">
        <Button android:id="@+id/export_backup" style="@style/Button" android:text="@string/export_backup" />
        <Button android:id="@+id/import_backup" style="@style/Button" android:text="@string/import_backup" />
    </LinearLayout>
</LinearLayout>
