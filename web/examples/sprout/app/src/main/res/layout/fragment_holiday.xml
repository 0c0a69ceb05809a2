<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <LinearLayout android:id="@+id/toolbar" style="@style/Toolbar">
        <ImageButton android:id="@+id/up" style="@style/ImageButton" android:src="@drawable/ic_back" android:contentDescription="@string/up" />
        <TextView android:id="@+id/title" style="@style/TextView" android:text="@string/open_holiday" />
    </LinearLayout>
    <ImageView android:id="@+id/illustration" style="@style/ImageView" android:src="@drawable/fern" />
    <TextView android:id="@+id/explanation" style="@style/TextView" android:text="@string/holiday_explanation" />
    <LinearLayout style="@style/Row">
        <LinearLayout style="@style/Field">
            <TextView style="@style/Label" android:text="@string/leaving" />
            <EditText android:id="@+id/leave_date" style="@style/EditText" />
        </LinearLayout>
        <LinearLayout style="@style/Field">
            <TextView style="@style/Label" android:text="@string/back" />
            <EditText android:id="@+id/return_date" style="@style/EditText" />
        </LinearLayout>
    </LinearLayout>
    <Button android:id="@+id/pause_reminders" style="@style/Button" android:text="@string/pause_reminders" />
    <Button android:id="@+id/send_care_sheet" style="@style/Button" android:text="@string/send_care_sheet" />
</LinearLayout>
