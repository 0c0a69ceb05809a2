package org.example.sprout.data

import android.net.Uri
import java.time.LocalDate

data class Plant(
    val id: Long,
    val name: String,
    val room: String,
    val light: String,
    val notes: String,
    val cover: Uri?,
    val intervalDays: Int,
    val lastWatered: LocalDate,
    val dueOn: LocalDate,
    val photos: List<Photo> = emptyList(),
) {
    fun isOverdue(today: LocalDate): Boolean = dueOn.isBefore(today)

    fun watered(today: LocalDate): Plant = copy(lastWatered = today, dueOn = today.plusDays(intervalDays.toLong()))
}

data class Photo(val uri: Uri, val takenOn: LocalDate)
