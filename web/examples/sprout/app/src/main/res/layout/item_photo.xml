<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <ImageView android:id="@+id/photo" style="@style/ImageView" />
    <TextView android:id="@+id/taken_on" style="@style/TextView" />
</LinearLayout>
