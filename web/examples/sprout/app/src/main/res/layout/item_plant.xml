<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <LinearLayout style="@style/Row">
        <ImageView android:id="@+id/thumbnail" style="@style/ImageView" />
        <LinearLayout style="@style/Column">
            <TextView android:id="@+id/name" style="@style/TextView" />
            <TextView android:id="@+id/room" style="@style/TextView" />
        </LinearLayout>
        <TextView android:id="@+id/due" style="@style/TextView" />
    </LinearLayout>
</LinearLayout>
