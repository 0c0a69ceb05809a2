<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <LinearLayout android:id="@+id/toolbar" style="@style/Toolbar">
        <ImageButton android:id="@+id/up" style="@style/ImageButton" android:src="@drawable/ic_back" android:contentDescription="@string/up" />
        <TextView android:id="@+id/title" style="@style/TextView" />
        <ImageButton android:id="@+id/edit" style="@style/ImageButton" android:src="@drawable/ic_pencil" />
    </LinearLayout>
    <ImageView android:id="@+id/portrait" style="@style/ImageView" />
    <LinearLayout style="@style/Row">
        <ImageButton android:id="@+id/water" style="@style/ImageButton" android:src="@drawable/ic_drop" />
        <ImageButton android:id="@+id/snooze" style="@style/ImageButton" android:src="@drawable/ic_alarm" />
        <ImageButton android:id="@+id/open_journal" style="@style/ImageButton" android:src="@drawable/ic_camera" />
        <ImageButton android:id="@+id/remove" style="@style/ImageButton" android:src="@drawable/ic_bin" />
    </LinearLayout>
    <LinearLayout style="@style/Card">
        <TextView style="@style/Label" android:text="@string/next_watering" />
        <TextView android:id="@+id/next_watering" style="@style/TextView" android:textColor="@color/red_when_activated" />
    </LinearLayout>
    <LinearLayout style="@style/Row">
        <LinearLayout style="@style/Card">
            <TextView style="@style/Label" android:text="@string/interval" />
            <TextView android:id="@+id/interval" style="@style/TextView" />
        </LinearLayout>
        <LinearLayout style="@style/Card">
            <TextView style="@style/Label" android:text="@string/light" />
            <TextView android:id="@+id/light" style="@style/TextView" />
        </LinearLayout>
    </LinearLayout>
    <TextView android:id="@+id/notes" style="@style/TextView" />
</LinearLayout>
