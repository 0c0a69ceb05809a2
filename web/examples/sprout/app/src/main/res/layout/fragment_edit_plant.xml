<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
    <LinearLayout android:id="@+id/toolbar" style="@style/Toolbar">
        <ImageButton android:id="@+id/discard" style="@style/ImageButton" android:src="@drawable/ic_close" android:contentDescription="@string/discard" />
        <TextView android:id="@+id/title" style="@style/TextView" android:text="@string/edit_plant" />
        <Button android:id="@+id/save" style="@style/Button" android:text="@string/save" />
    </LinearLayout>
    <ImageView android:id="@+id/cover" style="@style/ImageView" android:contentDescription="@string/change_cover" />
    <LinearLayout style="@style/Field">
        <TextView style="@style/Label" android:text="@string/name" />
        <EditText android:id="@+id/name_input" style="@style/EditText" />
    </LinearLayout>
    <LinearLayout style="@style/Field">
        <TextView style="@style/Label" android:text="@string/room" />
        <EditText android:id="@+id/room_input" style="@style/EditText" />
    </LinearLayout>
    <TextView android:id="@+id/interval_label" style="@style/TextView" />
    <SeekBar android:id="@+id/interval_slider" style="@style/SeekBar" android:min="1" android:max="14" />
    <LinearLayout style="@style/Field">
        <TextView style="@style/Label" android:text="@string/notes" />
        <EditText android:id="@+id/notes_input" style="@style/EditText" />
    </LinearLayout>
</LinearLayout>
