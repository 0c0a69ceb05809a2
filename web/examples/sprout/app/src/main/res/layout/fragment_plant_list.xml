<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <LinearLayout android:id="@+id/toolbar" style="@style/Toolbar">
        <TextView android:id="@+id/title" style="@style/TextView" android:text="@string/my_plants" />
        <ImageButton android:id="@+id/search" style="@style/ImageButton" android:src="@drawable/ic_search" android:contentDescription="@string/search" />
    </LinearLayout>
    <TextView android:id="@+id/summary" style="@style/TextView" />
    <androidx.recyclerview.widget.RecyclerView android:id="@+id/plant_list" style="@style/RecyclerView" />
    <ImageButton android:id="@+id/add_plant" style="@style/ImageButton" android:src="@drawable/ic_plus" android:contentDescription="@string/add_plant" />
</LinearLayout>
