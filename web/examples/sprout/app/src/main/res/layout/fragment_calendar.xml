<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <LinearLayout android:id="@+id/toolbar" style="@style/Toolbar">
        <TextView android:id="@+id/title" style="@style/TextView" />
        <ImageButton android:id="@+id/previous_month" style="@style/ImageButton" android:src="@drawable/ic_left" android:contentDescription="@string/previous_month" />
        <ImageButton android:id="@+id/next_month" style="@style/ImageButton" android:src="@drawable/ic_right" android:contentDescription="@string/next_month" />
    </LinearLayout>
    <CalendarView android:id="@+id/month_grid" style="@style/CalendarView" android:contentDescription="@string/month_grid" />
    <TextView style="@style/Label" android:text="@string/coming_up" />
    <androidx.recyclerview.widget.RecyclerView android:id="@+id/agenda" style="@style/RecyclerView" />
</LinearLayout>
