<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <LinearLayout android:id="@+id/toolbar" style="@style/Toolbar">
        <ImageButton android:id="@+id/up" style="@style/ImageButton" android:src="@drawable/ic_back" android:contentDescription="@string/up" />
        <TextView android:id="@+id/title" style="@style/TextView" android:text="@string/journal" />
    </LinearLayout>
    <androidx.recyclerview.widget.RecyclerView android:id="@+id/photo_grid" style="@style/RecyclerView" />
    <ImageButton android:id="@+id/take_photo" style="@style/ImageButton" android:src="@drawable/ic_camera" />
</LinearLayout>
