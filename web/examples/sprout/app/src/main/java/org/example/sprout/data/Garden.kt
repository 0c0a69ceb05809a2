package org.example.sprout.data

import androidx.lifecycle.LiveData
import androidx.lifecycle.MutableLiveData
import androidx.lifecycle.map
import java.time.LocalDate

/** All of the user's plants, the thirstiest first. */
object Garden {
    private val stored = MutableLiveData<List<Plant>>(emptyList())

    val plants: LiveData<List<Plant>> = stored

    fun all(): List<Plant> = stored.value.orEmpty()

    fun watch(id: Long): LiveData<Plant?> = stored.map { plants -> plants.find { it.id == id } }

    fun dueBy(day: LocalDate): List<Plant> = all().filter { !it.dueOn.isAfter(day) }

    fun put(plant: Plant) {
        stored.value = (all().filter { it.id != plant.id } + plant).sortedBy { it.dueOn }
    }

    fun delete(id: Long) {
        stored.value = all().filter { it.id != id }
    }
}
