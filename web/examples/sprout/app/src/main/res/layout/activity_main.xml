<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <FrameLayout android:id="@+id/container" style="@style/FrameLayout" />
    <LinearLayout android:id="@+id/navigation" style="@style/Row">
        <Button android:id="@+id/tab_plants" style="@style/Button" android:text="@string/tab_plants" />
        <Button android:id="@+id/tab_calendar" style="@style/Button" android:text="@string/tab_calendar" />
        <Button android:id="@+id/tab_settings" style="@style/Button" android:text="@string/tab_settings" />
    </LinearLayout>
</LinearLayout>
