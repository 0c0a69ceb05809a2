<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <TextView android:id="@+id/heading" style="@style/TextView" />
    <TextView android:id="@+id/message" style="@style/TextView" android:text="@string/removal_warning" />
    <LinearLayout style="@style/Row">
        <Button android:id="@+id/keep" style="@style/Button" android:text="@string/keep" />
        <Button android:id="@+id/confirm_removal" style="@style/Button" android:text="@string/confirm_removal" />
    </LinearLayout>
</LinearLayout>
